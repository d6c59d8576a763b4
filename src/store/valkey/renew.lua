-- Makes a key last at least ARGV[1] milliseconds, and says whether it exists.
local remaining = redis.call('PTTL', KEYS[1])
if remaining == -2 then
  return 0
end
if remaining < tonumber(ARGV[1]) then
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
end
return 1
