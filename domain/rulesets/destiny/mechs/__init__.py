"""Fighting from a 'Mech's cockpit."""
