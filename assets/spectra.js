// The way in to the scripts of /spectra, which no other page loads.

vinoscope.spectra = () => import("/spectra/browser/page.js");

vinoscope.actions.spectra = async ({ dataset }) => (await vinoscope.spectra()).buttons[dataset.do](dataset.value);
