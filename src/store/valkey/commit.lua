-- Makes every change of a batch or none. Each key after the first two has a step and three arguments.
-- An empty value stands for no record, and an empty ttl for never expiring.
local scratch, kept_bytes = KEYS[1], KEYS[2]
local channel, is_new, now = ARGV[1], ARGV[2] == '1', ARGV[3]

local function each(steps)
  for i = 3, #KEYS do
    local step = steps[ARGV[4 * i - 8]]
    local obstacle = step and step(KEYS[i], unpack(ARGV, 4 * i - 7, 4 * i - 5))
    if obstacle then
      return obstacle
    end
  end
end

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

-- A script that fails is not undone, so every write is planned and allowed before the first is made.
local writes, messages, growth = {}, {}, 0

local function plan(...)
  writes[#writes + 1] = { ... }
end

-- The last arguments are the command that stores `value`.
local function replace(key, old, value, ttl, ...)
  local is_kept = redis.call('PTTL', key) == -1
  growth = growth + (ttl == '' and #value or 0) - (is_kept and #old or 0)
  if value == '' or ttl == '' and not is_kept then
    plan('DEL', key)
  end
  if value ~= '' then
    plan(...)
  end
  if ttl ~= '' then
    plan('PEXPIRE', key, ttl)
  end
end

local function lengthen(key, ttl)
  if redis.call('PTTL', key) < tonumber(ttl) then
    plan('PEXPIRE', key, ttl)
  end
end

-- A full server refuses only a script's first write, and never a DEL, so what it holds goes on.
if is_new then
  plan('SET', scratch, '')
end
plan('DEL', scratch)

each {
  document = function(key, expected, value, ttl)
    replace(key, expected, value, ttl, 'HSET', key, 'document', value)
    if expected ~= '' then
      messages[#messages + 1] = key:sub(-36) .. value
    end
  end,
  string = function(key, expected, value, ttl)
    replace(key, expected, value, ttl, 'SET', key, value)
  end,
  keep = function(key, _, _, ttl)
    if redis.call('PTTL', key) == -1 then
      return
    elseif ttl == '' then
      local value = redis.call('GET', key)
      replace(key, value, value, ttl, 'SET', key, value)
    else
      lengthen(key, ttl)
    end
  end,
  insert = function(key, member, rank, ttl)
    plan('ZADD', key, rank, member)
    if ttl ~= '' then
      plan('ZREMRANGEBYSCORE', key, '-inf', now)
      lengthen(key, ttl)
    end
  end,
  remove = function(key, member)
    plan('ZREM', key, member)
  end,
  tell = function(_, watchers_of, about)
    messages[#messages + 1] = watchers_of .. about
  end,
}
if growth ~= 0 then
  plan('SET', kept_bytes, math.max(0, (redis.call('GET', kept_bytes) or 0) + growth))
end

for _, write in ipairs(writes) do
  -- Before Redis 7 there is no way to ask.
  if redis.acl_check_cmd and not redis.acl_check_cmd(unpack(write)) then
    return redis.error_reply('NOPERM this user may not run ' .. write[1])
  end
end
for _, write in ipairs(writes) do
  redis.call(unpack(write))
end
for _, message in ipairs(messages) do
  -- Replicas whose user may not do this poll instead.
  redis.pcall('PUBLISH', channel, message)
end
return 'saved'
