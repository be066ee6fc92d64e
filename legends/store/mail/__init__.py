"""What has come and gone by mail."""
