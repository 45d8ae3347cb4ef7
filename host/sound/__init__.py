"""The host's loudspeaker and microphone."""
