"""What a disease is called: its codes, titles and clinical names, and their words."""
