"""What each command on an exam's marks does, from the record to the results."""
