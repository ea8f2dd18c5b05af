"""The museum exhibit: the same bays with far fewer controls, for a touch screen that nobody attends."""
