"""Runs a command, to which the kernel sends a signal as soon as it makes a file in FOLDER.
Prints how it ended. Usage: interrupt.py SIGNAL default|ignored FOLDER COMMAND..."""

import fcntl
import os
import signal
import sys

name, disposition, folder, *command = sys.argv[1:]
number = signal.Signals[name]
if not os.fork():
    signal.signal(number, signal.SIG_IGN if disposition == "ignored" else signal.SIG_DFL)
    watched = os.open(folder, os.O_RDONLY)
    os.set_inheritable(watched, True)
    fcntl.fcntl(watched, fcntl.F_SETSIG, number)
    fcntl.fcntl(watched, fcntl.F_NOTIFY, fcntl.DN_CREATE)
    os.execvp(command[0], command)
status = os.waitstatus_to_exitcode(os.wait()[1])
print(signal.Signals(-status).name if status < 0 else f"exit {status}")
