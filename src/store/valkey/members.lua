-- The members of an index from the highest that is below a rank, with their ranks.
local index, below, most = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])

local function range(first, last)
  return redis.call('ZREVRANGE', index, first, last, 'WITHSCORES')
end

-- A binary search, so that an ACL need allow only one way to read a sorted set.
local skipped = 0
for bit = 31, 0, -1 do
  local place = skipped + 2 ^ bit - 1
  if tonumber(range(place, place)[2] or -1) >= below then
    skipped = place + 1
  end
end
return range(skipped, skipped + most - 1)
