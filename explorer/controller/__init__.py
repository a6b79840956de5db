"""What the explorer does when it is used. It knows no Jupyter; the widgets are shells around it."""
