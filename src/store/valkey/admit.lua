-- Enters an upload in the ledger if their share has room for it, and says whether it did.
-- An entry is a size and a key, in the order in which they are next expected to expire.
local ledger, total_key, upload = unpack(KEYS)
local size, expires_at, share, now = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local total = tonumber(redis.call('GET', total_key) or 0)
-- First, so that a full server refuses the whole script.
redis.call('SET', total_key, total)

-- Valkey does not say what it expires, so look at those that are due.
local due = redis.call('ZREVRANGE', ledger, -500, -1, 'WITHSCORES')
for i = #due - 1, 1, -2 do
  if tonumber(due[i + 1]) > now then
    break
  end
  local bytes, key = due[i]:match('^(%d+) (.+)$')
  local ttl = redis.call('PTTL', key)
  -- One that never expires counts among the kept.
  if ttl < 0 then
    total = total - bytes * redis.call('ZREM', ledger, due[i])
  else
    redis.call('ZADD', ledger, now + ttl, due[i])
  end
end

local has_room = total + size <= share
if has_room then
  total = total + size * redis.call('ZADD', ledger, expires_at, ARGV[1] .. ' ' .. upload)
end
redis.call('SET', total_key, total)
return has_room and 1 or 0
