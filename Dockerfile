FROM python:3.11-slim

# The fonts are for PDFs, Chinese ones included. The local model needs libgomp1.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-crosextra-carlito fonts-liberation fonts-noto-cjk libgomp1 \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY . .
RUN python -m compileall -q agents pages \
    && useradd --create-home redraft \
    && install --directory --owner redraft /data /models
USER redraft
ENV REDRAFT_HOME=/data REDRAFT_CACHE=/models PYTHONUNBUFFERED=1
VOLUME ["/data", "/models"]

EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health', timeout=5)"]
CMD ["streamlit", "run", "app.py", "--server.address=0.0.0.0", "--server.port=8501", "--server.headless=true"]
