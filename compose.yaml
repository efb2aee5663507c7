name: liarsbot

services:
  liarsbot:
    build: .
    env_file: .env
    environment:
      DATA_DIR: /data # whatever .env says, since only the volume lasts
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

volumes:
  data:
