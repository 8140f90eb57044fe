"""Players that were written for PyPokerEngine. Only its messages are copied: the rules are the lab's."""
