"""The edges of the game: HTTP and WebSocket, access, the table runner, and the Redis store."""
