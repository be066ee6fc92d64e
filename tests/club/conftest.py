from tests.mail.conftest import (  # noqa: F401
    authority,
    dovecot,
    mail_games,
    office,
    postman,
    quick_fingerprints,
)
