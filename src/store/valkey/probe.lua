-- Fails as a commit would, and changes nothing. Says whether this user may announce changes, how
-- much memory is used and how much may be.
local game, rulebook, channel = KEYS[1], KEYS[2], ARGV[1]

-- A write, even though there is nothing to delete.
redis.call('DEL', game)

-- Before Redis 7 there is no way to ask.
local may = redis.acl_check_cmd or function() return true end
for _, command in ipairs {
  { 'GET', game },
  { 'SET', game, 'value' },
  { 'HGET', game, 'field' },
  { 'HSET', game, 'field', 'value' },
  { 'PEXPIRE', game, '1' },
  { 'ZADD', game, '0', 'member' },
  { 'ZREM', game, 'member' },
  { 'ZREMRANGEBYSCORE', game, '0', '0' },
  { 'ZREVRANGE', game, '0', '0' },
  { 'GET', rulebook },
  { 'SET', rulebook, 'value' },
  { 'PTTL', rulebook },
  { 'PEXPIRE', rulebook, '1' },
} do
  if not may(unpack(command)) then
    return redis.error_reply('NOPERM this user may not run ' .. command[1] .. ' on ' .. command[2])
  end
end

local info = may('INFO', 'memory') and redis.pcall('INFO', 'memory')
local function bytes(name)
  return type(info) == 'string' and tonumber(info:match('\n' .. name .. ':(%d+)')) or 0
end
return { may('PUBLISH', channel, '') and 1 or 0, bytes('used_memory'), bytes('maxmemory') }
