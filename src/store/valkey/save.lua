-- Saves a game if its stored version is the expected one, and announces the change.
-- KEYS: the game, and its rulebook if it has one.
local game, rulebook = KEYS[1], KEYS[2]
local expected, version, document, ttl, rulebook_ttl, channel, notice = unpack(ARGV)

if (redis.call('HGET', game, 'version') or '') ~= expected then
  return 'conflict'
end
if rulebook and redis.call('EXISTS', rulebook) == 0 then
  return 'no rulebook'
end

if expected ~= '' then
  -- A full server refuses only a script's first write, and never this one, so live games go on.
  redis.call('PEXPIRE', game, ttl)
end
redis.call('HSET', game, 'version', version, 'document', document)
redis.call('PEXPIRE', game, ttl)
if rulebook and redis.call('PTTL', rulebook) < tonumber(rulebook_ttl) then
  redis.call('PEXPIRE', rulebook, rulebook_ttl)
end
if expected ~= '' then
  redis.call('PUBLISH', channel, notice .. document)
end
return 'saved'
