"""An exam: its papers, its frozen record and its folder."""
