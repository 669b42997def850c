"""What every package needs, and none of it is about trees."""
