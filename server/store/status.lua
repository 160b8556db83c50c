#!lua flags=no-writes
-- A table at one instant. KEYS: log, ids, meta. ARGV: the news channel, a command's two fields.
-- A log that is no stream shows as an empty one, so that only its own table fails.
local head = redis.pcall("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
local done = redis.call("HMGET", KEYS[2], ARGV[2], ARGV[3])
return {
  redis.call("HGETALL", KEYS[3]),
  head and head[1] or "0-0",
  head and head[2][2] or "",
  tonumber(done[1] or done[2] or 0),
  redis.pcall("PUBSUB", "SHARDNUMSUB", ARGV[1])[2] or -1,
}
