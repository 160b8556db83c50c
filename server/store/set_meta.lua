#!lua flags=allow-oom
-- Change a table that exists, and never bring a deleted one half back. A leaked link must be
-- replaceable even when Redis is full. KEYS: meta. ARGV: the news channel, a field, its value.
if redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
redis.call("HSET", KEYS[1], ARGV[2], ARGV[3])
redis.pcall("SPUBLISH", ARGV[1], "")
return 1
