"""The process in which the dooq program keeps the environments of the domain `python`."""
