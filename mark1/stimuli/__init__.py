"""What the camera sees: letters, strokes, shapes, images and tables."""
