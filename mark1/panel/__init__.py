"""The pygame front panel, and the desk, exhibit and lessons built from its bays."""
