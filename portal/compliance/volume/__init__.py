"""What each person does in a day, against what is usual."""
