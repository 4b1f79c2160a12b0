"""A class's submissions, as data: nothing in them is a setting, a checker or a case."""
