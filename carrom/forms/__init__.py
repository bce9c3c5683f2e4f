"""What a person sent, checked."""
