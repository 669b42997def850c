# Several copies of the app behind nginx. See docs/deploying.md.
services:
  app:
    build: .
    restart: unless-stopped
    deploy:
      replicas: ${REPLICAS:-3}
    read_only: true
    tmpfs: /tmp
    volumes:
      - type: bind
        source: ${DTREE_LESSONS:-./deploy/lessons}
        target: /lessons
        read_only: true
        bind:
          create_host_path: false # a mistyped folder is an error, not an empty course
    environment:
      DTREE_LESSONS: /lessons
      STREAMLIT_SERVER_ALLOWED_HOSTS: ${STREAMLIT_SERVER_ALLOWED_HOSTS:-}
      STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
      # Shared, so that an upload is still accepted after a learner is moved to another copy.
      STREAMLIT_SERVER_COOKIE_SECRET: ${COOKIE_SECRET:?set COOKIE_SECRET to a long random text}

  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    depends_on:
      app:
        condition: service_healthy
        restart: true # nginx looks the copies' addresses up only when it starts
    ports:
      - ${LISTEN:-127.0.0.1:8501}:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
