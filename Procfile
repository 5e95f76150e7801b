web: gunicorn app:server --workers ${WEB_CONCURRENCY:-2} --threads 48 --no-control-socket -c python:service.web.gunicorn_settings
worker: python -m service worker
