-- Deletes a game if the stored document is the expected one, and says whether it did.
local game, lobbies = KEYS[1], { KEYS[2], KEYS[3] }
local id, expected, channel = unpack(ARGV)

if redis.call('HGET', game, 'document') ~= expected then
  return 0
end
redis.call('DEL', game)
for _, lobby in ipairs(lobbies) do
  redis.call('ZREM', lobby, id)
end
-- Replicas whose user may not do this poll instead.
redis.pcall('PUBLISH', channel, id)
return 1
