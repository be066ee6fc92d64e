"""What a player is told, in no medium. The PDF, a mail and a screen only draw it."""
