"""What is measured. Each workload adds its samples to the figures."""
