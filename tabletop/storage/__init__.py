"""Opening and migrating the database, and backing it up."""
