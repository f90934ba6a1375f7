"""usage: ask.py SOCKET TEST. Has serve.py run one test, with this one's output and exit code."""

import _socket  # socket itself takes as long to import as Python takes to start
import struct
import sys

server = _socket.socket(_socket.AF_UNIX)
server.connect(sys.argv[1])
output = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("ii", 1, 2))
server.sendmsg([sys.argv[2].encode()], [output])
code = server.recv(1)
sys.exit(code[0] if code else "the test's process died")
