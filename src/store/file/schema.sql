-- File format 1. Times are milliseconds since 1970.

-- With a rowid, so that the records of one period, which change together, share their pages.
CREATE TABLE records (
    kind       TEXT    NOT NULL,
    id         BLOB    NOT NULL,
    expires_at INTEGER NOT NULL,
    value      BLOB    NOT NULL,
    UNIQUE (kind, id)
) STRICT;
CREATE INDEX records_by_expiry ON records (expires_at);

CREATE TABLE members (
    index_name TEXT    NOT NULL,
    member     TEXT    NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (index_name, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_in_order ON members (index_name, expires_at);

-- The totals of `records`, so that a start need not count them.
CREATE TABLE usage (
    kind    TEXT    PRIMARY KEY,
    records INTEGER NOT NULL,
    bytes   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
