"""Tools that know no poker."""
