"""What is handed out or uploaded: Colab notebooks, a kit for a laptop, a Gradescope bundle."""
