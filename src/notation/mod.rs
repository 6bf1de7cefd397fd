//! Boards as text and pictures: reading, writing and drawing.
