import socket

from fleetline.runtime.transport.ports import LOOPBACK, listen


def test_a_connection_sends_an_answer_without_waiting_for_an_acknowledgement():
    with listen(LOOPBACK, 0, "--port") as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
