"""What people see of a log: board, feed, tally, odds, replay, audit, recap. No I/O of its own."""
