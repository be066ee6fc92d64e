"""What is kept of a battle, who may know it, and how it is told."""
