version: "2"
sql:
  # The queries are checked as PostgreSQL, and the tests run them on SQLite too.
  - engine: postgresql
    schema: [postgres.sql, migrations]
    queries: queries
    gen:
      go:
        package: db
        out: db
        sql_package: pgx/v5
        omit_unused_structs: true
        initialisms: [id, url, api, sso]
        overrides:
          - db_type: bytewise_text
            go_type: string
          - db_type: bytewise_text
            nullable: true
            go_type: database/sql.NullString
          - db_type: text
            nullable: true
            go_type: database/sql.NullString
          - db_type: pg_catalog.int8
            nullable: true
            go_type: database/sql.NullInt64
          - db_type: pg_catalog.int4
            nullable: true
            go_type: database/sql.NullInt32
          - db_type: pg_catalog.bool
            nullable: true
            go_type: database/sql.NullBool
