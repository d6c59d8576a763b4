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

-- A rank below 2^48 is the time at which the member expires.
CREATE TABLE members (
    index_name TEXT    NOT NULL,
    member     TEXT    NOT NULL,
    rank       INTEGER NOT NULL,
    PRIMARY KEY (index_name, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_in_order ON members (index_name, rank);
CREATE INDEX members_by_expiry ON members (rank) WHERE rank < 281474976710656;

-- The totals of `records`, so that a start need not count them. Those that never expire are `kept`.
CREATE TABLE usage (
    kind    TEXT    PRIMARY KEY,
    records INTEGER NOT NULL,
    bytes   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
