"""The autoplayer. It has its player's results to go on, as a person has, and nothing else."""
