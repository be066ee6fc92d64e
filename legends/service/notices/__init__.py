"""What people are to be told, and the queue in which it waits."""
