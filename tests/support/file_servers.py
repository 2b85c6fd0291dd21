"""Real FTP and SFTP servers on loopback, each of which serves one folder."""

import os
import socket
import threading
from contextlib import contextmanager, suppress

import paramiko
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

USER, PASSWORD = "me", "s3cret"


@contextmanager
def ftp_server(folder):
    users = DummyAuthorizer()
    users.add_user(USER, PASSWORD, str(folder), perm="elradfmw")
    handler = type("Handler", (FTPHandler,), {"authorizer": users})
    server = FTPServer(("127.0.0.1", 0), handler, ioloop=IOLoop())
    over = threading.Event()

    def serve():
        while not over.is_set():
            server.serve_forever(0.01, blocking=False, handle_exit=False)
        server.close_all()

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield f"ftp://{USER}:{PASSWORD}@127.0.0.1:{server.address[1]}"
    finally:
        over.set()
        thread.join()


class _Login(paramiko.ServerInterface):
    def check_auth_password(self, user, password):
        right = (user, password) == (USER, PASSWORD)
        return paramiko.AUTH_SUCCESSFUL if right else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED


def _system_call(call, paths=1):
    """A request that is answered by one system call, as OpenSSH's server does."""

    def answer(self, *arguments):
        named = [self.folder + self.canonicalize(path) for path in arguments[:paths]]
        try:
            found = call(*named, *arguments[paths:])
        except OSError as error:
            return paramiko.SFTPServer.convert_errno(error.errno)
        return paramiko.SFTP_OK if found is None else found

    return answer


def _open(path, flags, _):
    handle = paramiko.SFTPHandle(flags)
    mode = "wb" if flags & os.O_WRONLY else "rb"
    handle.readfile = handle.writefile = os.fdopen(os.open(path, flags, 0o666), mode)
    handle.stat = lambda: _facts(os.stat(path))  # noqa: PTH116
    return handle


_facts = paramiko.SFTPAttributes.from_stat


class _Files(paramiko.SFTPServerInterface):
    def __init__(self, server, folder):
        super().__init__(server)
        self.folder = folder

    open = _system_call(_open)
    stat = _system_call(lambda path: _facts(os.stat(path)))  # noqa: PTH116
    list_folder = _system_call(
        lambda path: [_facts(e.stat(follow_symlinks=False), e.name) for e in os.scandir(path)]
    )
    mkdir = _system_call(lambda path, _: os.mkdir(path))  # noqa: PTH102
    remove, rmdir = _system_call(os.remove), _system_call(os.rmdir)
    posix_rename = _system_call(os.rename, paths=2)


@contextmanager
def sftp_server(folder):
    key, sessions = paramiko.ECDSAKey.generate(), []

    def serve():
        with suppress(OSError):
            while True:
                connection = listener.accept()[0]
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                sessions.append(session := paramiko.Transport(connection))
                session.add_server_key(key)
                session.set_subsystem_handler("sftp", paramiko.SFTPServer, _Files, str(folder))
                session.start_server(threading.Event(), _Login())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield f"sftp://{USER}:{PASSWORD}@127.0.0.1:{listener.getsockname()[1]}"
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            thread.join()
            for session in sessions:
                session.close()
