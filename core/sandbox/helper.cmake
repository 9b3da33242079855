# Builds the sandbox's helper program from core/sandbox/helper/.
