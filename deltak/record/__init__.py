"""The record in a results folder. It is only added to, and the other files follow from it."""
