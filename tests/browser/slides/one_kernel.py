"""Two pages of the same slides on one kernel, so that a lecture runs once for both."""

import json


class OneKernel:
    """A cell is run when both pages have asked for it, and both hear all that the kernel says."""

    def __init__(self, *pages):
        self._lines = []
        for page in pages:
            page.route_web_socket("**/kernel/**", self._join)

    def _join(self, line):
        if len(self._lines) != 1:  # the first of the two to open this lecture
            self._lines, self._asked = [], set()
            self._kernel = line.connect_to_server()
            self._kernel.on_message(self._tell)
        self._lines.append(line)
        line.on_message(self._ask)

    def _ask(self, message):
        if json.loads(message)["type"] != "execute_request" or message in self._asked:
            self._kernel.send(message)
        self._asked.add(message)

    def _tell(self, message):
        # A slider that is moved on one page must follow on the other.
        for line in self._lines:
            line.send(message.replace('"method": "echo_update"', '"method": "update"'))
