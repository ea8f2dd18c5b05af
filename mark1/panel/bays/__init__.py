"""The bays of the cabinet. Each draws a console's view into any rectangle, and names its parts `<bay>.<part>`."""
