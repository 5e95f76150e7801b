web: gunicorn app:server --workers ${WEB_CONCURRENCY:-2} --threads 48 --no-control-socket
worker: python -m service worker
