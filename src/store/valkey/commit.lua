-- Makes every change of a batch or none. Each key after the first has a step and three arguments.
local scratch, channel, is_new, now = KEYS[1], ARGV[1], ARGV[2] == '1', ARGV[3]

local function each(steps)
  for i = 2, #KEYS do
    local step = steps[ARGV[4 * i - 4]]
    local obstacle = step and step(KEYS[i], unpack(ARGV, 4 * i - 3, 4 * i - 1))
    if obstacle then
      return obstacle
    end
  end
end

local function keep(key, _, _, ttl)
  if redis.call('PTTL', key) < tonumber(ttl) then
    redis.call('PEXPIRE', key, ttl)
  end
end

-- An empty value stands for no record.
local obstacle = each {
  document = function(key, expected)
    return (redis.call('HGET', key, 'document') or '') ~= expected and 'conflict'
  end,
  string = function(key, expected)
    return (redis.call('GET', key) or '') ~= expected and 'conflict'
  end,
  keep = function(key)
    return redis.call('PTTL', key) == -2 and 'missing'
  end,
}
if obstacle then
  return obstacle
end

-- A full server refuses only a script's first write, and never a DEL, so what it holds goes on.
if is_new then
  redis.call('SET', scratch, '')
end
redis.call('DEL', scratch)

each {
  document = function(key, expected, value, ttl)
    if value == '' then
      redis.call('DEL', key)
    else
      redis.call('HSET', key, 'document', value)
      redis.call('PEXPIRE', key, ttl)
    end
    if expected ~= '' then
      -- Replicas whose user may not do this poll instead.
      redis.pcall('PUBLISH', channel, key:sub(-36) .. value)
    end
  end,
  string = function(key, _, value, ttl)
    if value == '' then
      redis.call('DEL', key)
    else
      redis.call('SET', key, value, 'PX', ttl)
    end
  end,
  keep = keep,
  insert = function(key, member, expires_at, ttl)
    redis.call('ZREMRANGEBYSCORE', key, '-inf', now)
    redis.call('ZADD', key, expires_at, member)
    keep(key, nil, nil, ttl)
  end,
  remove = function(key, member)
    redis.call('ZREM', key, member)
  end,
}
return 'saved'
