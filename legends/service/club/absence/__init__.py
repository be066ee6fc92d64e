"""Who is away or ready, and what runs for those who send nothing."""
