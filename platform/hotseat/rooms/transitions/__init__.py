"""What can happen in a room: functions from one state to the next, without I/O."""
