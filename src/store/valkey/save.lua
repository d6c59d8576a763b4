-- Saves a game if the stored document is the expected one, which is empty for a new game.
local game, lobbies = KEYS[1], { KEYS[2], KEYS[3] }
local id, expected, version, document, ttl, rulebook_ttl, channel = unpack(ARGV, 1, 7)
-- `listing` is empty, 'remove', or a new game's score in the lobby.
local listing, oldest_listing, lobby_ttl, rematch_document, rematch_ttl = unpack(ARGV, 8)
-- A game against the computer has a rulebook, and one between people may have a rematch.
local rematch = rematch_document and KEYS[4]
local rulebook = not rematch and KEYS[4]

if (redis.call('HGET', game, 'document') or '') ~= expected then
  return 'conflict'
end
if rulebook and redis.call('PTTL', rulebook) == -2 then
  return 'no rulebook'
end

-- A full server refuses only a script's first write, and never PEXPIRE, so live games go on.
if rematch then
  redis.call('HSET', rematch, 'version', 0, 'document', rematch_document)
  redis.call('PEXPIRE', rematch, rematch_ttl)
elseif expected ~= '' then
  redis.call('PEXPIRE', game, ttl)
end
-- Releases that know only format 1 compare the version.
redis.call('HSET', game, 'version', version, 'document', document)
redis.call('PEXPIRE', game, ttl)
if rulebook and redis.call('PTTL', rulebook) < tonumber(rulebook_ttl) then
  redis.call('PEXPIRE', rulebook, rulebook_ttl)
end

for _, lobby in ipairs(lobbies) do
  if listing == 'remove' then
    redis.call('ZREM', lobby, id)
  elseif listing ~= '' then
    redis.call('ZREMRANGEBYSCORE', lobby, '-inf', oldest_listing)
    redis.call('ZADD', lobby, listing, id)
    redis.call('PEXPIRE', lobby, lobby_ttl)
  end
end
if expected ~= '' then
  -- Replicas whose user may not do this poll instead.
  redis.pcall('PUBLISH', channel, id .. document)
end
return 'saved'
