"""What a GM may have meant, and more likely did not: each is named in a warning."""
