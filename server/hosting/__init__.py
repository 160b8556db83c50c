"""Running the server on a machine: its folder, its private Redis, its processes and its logs."""
